"""Finds rows by an address, however it is spelt."""

from moderator.store.tables import R, Rows

# An index in the schema has this very expression.
_UNDOTTED = "replace(substr(address, 1, instr(address, '@') - 1), '.', '')"


class AddressedRows(Rows[R]):
    def like(self, address: str) -> list[R]:
        """Those that differ from it at most in dots and in the domain."""
        return self._where(f"{_UNDOTTED} = ? ORDER BY id", address.partition("@")[0].replace(".", ""))
