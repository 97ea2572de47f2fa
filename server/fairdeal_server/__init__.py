"""The Fairdeal server. Its public interface is its command and the protocol; no Python name in here is."""
