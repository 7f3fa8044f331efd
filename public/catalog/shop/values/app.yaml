# Under every environment.
DatabaseName: orders
WorkerTimeout: 20
