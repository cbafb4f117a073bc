"""The terminal games. They use only the public interface."""
