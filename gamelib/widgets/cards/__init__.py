"""What the card games' experiments share: the cards, the table, and how a review is shown."""
