"""The state of each screen, and how input changes it. `views` draws them."""
