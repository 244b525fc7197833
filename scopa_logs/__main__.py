from scopa_logs.cli.process import run

if __name__ == "__main__":
    run()
