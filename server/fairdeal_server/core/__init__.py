"""What every feature uses. It imports none of them."""
