package dev.weft.platform.net;

/** Consecutive PKeys for tenants, both ends included: "0x100-0x10ff". */
public record PKeyRange(PKey first, PKey last) {
    public PKeyRange {
        if (first.value() > last.value()) {
            throw new InvalidValue(first + "-" + last + " runs backwards; write " + last + "-" + first);
        }
        if (last.equals(PKey.DEFAULT)) {
            throw new InvalidValue(last + " is the default partition; end the range at 0x7ffe or below");
        }
    }

    public static PKeyRange of(String text) {
        int dash = text.indexOf('-');
        return new PKeyRange(PKey.of(dash < 0 ? text : text.substring(0, dash)), PKey.of(text.substring(dash + 1)));
    }

    public boolean contains(PKey pkey) {
        return first.value() <= pkey.value() && pkey.value() <= last.value();
    }

    @Override
    public String toString() {
        return first + "-" + last;
    }
}
