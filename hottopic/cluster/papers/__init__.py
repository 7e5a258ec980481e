"""What the methods of the two papers share."""
