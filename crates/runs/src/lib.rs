//! Resumable run folders: manifest, lock, journal, shards and the Slurm script.
