"""The bottleneck on a table. Nats are used inside this package, and bits at its edge."""
