package dev.weft.platform.net;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** An IPv4 prefix with no host bits set. */
public record Cidr(Ip first, int length) {

    public static final Cidr ANY = new Cidr(new Ip(0), 0);

    public Cidr {
        InvalidValue.checkRange("prefix length", length, 0, 32);
        Ip network = mask(first, length);
        if (!network.equals(first)) {
            throw new InvalidValue(
                    first + "/" + length + " has host bits set; the network is " + network + "/" + length);
        }
    }

    public static Cidr of(String text) {
        InterfaceAddress written = InterfaceAddress.of(text);
        return new Cidr(written.ip(), written.length());
    }

    static Ip mask(Ip ip, int length) {
        return new Ip((ip.value() >> (32 - length)) << (32 - length));
    }

    public long size() {
        return 1L << (32 - length);
    }

    public Ip last() {
        return first.plus(size() - 1);
    }

    public boolean contains(Ip ip) {
        return mask(ip, length).equals(first);
    }

    public boolean contains(Cidr other) {
        return length <= other.length && contains(other.first);
    }

    /** Whether a host may take this address: it is inside, and neither the network nor the broadcast address. */
    public boolean hasHost(Ip ip) {
        return contains(ip) && !ip.equals(first) && !ip.equals(last());
    }

    public boolean overlaps(Cidr other) {
        return contains(other) || other.contains(this);
    }

    public Optional<Cidr> intersection(Cidr other) {
        return overlaps(other) ? Optional.of(length > other.length ? this : other) : Optional.empty();
    }

    @Override
    public String toString() {
        return first + "/" + length;
    }

    /** Returns the fewest prefixes that cover exactly the same addresses, sorted. */
    public static List<Cidr> merged(Collection<Cidr> prefixes) {
        Deque<Cidr> merged = new ArrayDeque<>();
        for (Cidr prefix : inOrder(prefixes)) {
            if (merged.isEmpty() || !merged.getLast().contains(prefix)) {
                Cidr next = prefix;
                while (!merged.isEmpty() && merged.getLast().parent().equals(next.parent())) {
                    next = merged.removeLast().parent();
                }
                merged.add(next);
            }
        }
        return List.copyOf(merged);
    }

    private Cidr parent() {
        return new Cidr(mask(first, length - 1), length - 1);
    }

    /** Sorts the prefixes and removes duplicates, so that two lists of the same prefixes are equal. */
    public static List<Cidr> inOrder(Collection<Cidr> prefixes) {
        return prefixes.stream()
                .distinct()
                .sorted(Comparator.comparingLong((Cidr prefix) -> prefix.first.value())
                        .thenComparingInt(Cidr::length))
                .toList();
    }
}
