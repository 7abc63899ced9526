package dev.weft.platform.net;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** How a server is cabled to a fabric: one port, or a bond of two on a pair of leaves. */
public record Uplink(List<SwitchPort> ports) {
    public Uplink {
        if (ports.isEmpty() || ports.size() > 2) {
            throw new InvalidValue(ports.size() + " ports are given; give one, or two for a bond over a leaf pair");
        }
        if (ports.size() == 2 && ports.get(0).leaf().equals(ports.get(1).leaf())) {
            throw new InvalidValue("both ports are on " + ports.get(0).leaf() + "; a bond spans a pair of leaves");
        }
    }

    public boolean isBond() {
        return ports.size() > 1;
    }

    @Override
    public String toString() {
        return ports.stream().map(SwitchPort::toString).collect(joining("+"));
    }
}
