"""The migrations, which bring a database from each schema to the next."""
