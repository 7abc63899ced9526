package dev.weft.platform.net;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An address with its prefix length, as configured on an interface: 10.0.1.1/24. */
public record InterfaceAddress(Ip ip, int length) {

    private static final Pattern FORM = Pattern.compile("([^/]+)/([0-9]{1,3})");

    public InterfaceAddress {
        InvalidValue.checkRange("prefix length", length, 0, 32);
    }

    public static InterfaceAddress of(String text) {
        Ipv6Unsupported.check(text.strip());
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new InvalidValue(
                    InvalidValue.quote(text) + " is not a CIDR; write an address and a length, as in 10.0.1.0/24");
        }
        return new InterfaceAddress(Ip.of(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    public Cidr network() {
        return new Cidr(Cidr.mask(ip, length), length);
    }

    @Override
    public String toString() {
        return ip + "/" + length;
    }
}
