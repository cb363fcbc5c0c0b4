class Wallet:
    def __init__(self):
        self.pence = 0

    def add(self, pence):
        self.pence += pence

    def spend(self, pence):
        if pence > self.pence:
            raise ValueError("not enough money")
        self.pence -= pence

    def __str__(self):
        return f"£{self.pence // 100}.{self.pence % 100:02}"
