"""Players: registering, signing in, invitations, and what an organiser does to an account."""
