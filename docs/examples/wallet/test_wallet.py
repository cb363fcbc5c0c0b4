import pytest
from wallet import Wallet


def holding(pence):
    wallet = Wallet()
    wallet.add(pence)
    return wallet


def test_spend():
    """Spending takes money out."""
    wallet = holding(50)
    wallet.spend(20)
    assert wallet.pence == 30


def test_too_much():
    """A wallet cannot be overdrawn."""
    with pytest.raises(ValueError):
        holding(50).spend(51)


@pytest.mark.parametrize(
    ("pence", "expected"), [(250, "£2.50"), (105, "£1.05")], ids=["2.50", "1.05"]
)
def test_str(pence, expected):
    """Pence have two digits."""
    assert str(holding(pence)) == expected
