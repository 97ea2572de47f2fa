"""What the dailies' results add up to: boards, seasons, profiles and archives."""
