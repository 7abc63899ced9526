package dev.weft.platform.net;

/** The 15 bits that name an InfiniBand partition. */
public record PKey(int value) {
    /** The default partition, which contains every port. */
    public static final PKey DEFAULT = new PKey(0x7fff);

    public PKey {
        if (value < 1 || value > 0x7fff) {
            throw new InvalidValue("PKey 0x" + Integer.toHexString(value)
                    + " is outside 0x1-0x7fff; leave out the top bit, which marks a full member");
        }
    }

    /** Requires the 0x prefix, because 100 could be meant as either decimal or hexadecimal. */
    public static PKey of(String text) {
        if (!text.strip().matches("0[xX]\\p{XDigit}{1,4}")) {
            throw new InvalidValue(InvalidValue.quote(text) + " is not a PKey; write it in hexadecimal, as in 0x1a4");
        }
        return new PKey(Integer.parseInt(text.strip().substring(2), 16));
    }

    @Override
    public String toString() {
        return "0x" + Integer.toHexString(value);
    }
}
