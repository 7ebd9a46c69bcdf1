"""What is being edited, and the changes that can be made to it. Nothing here draws."""
