"""See what clustering scores really measure."""
