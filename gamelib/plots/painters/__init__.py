"""The two ways to paint a drawing, and the layout that they share."""
