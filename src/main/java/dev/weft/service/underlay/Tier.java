package dev.weft.service.underlay;

import static dev.weft.platform.net.InvalidValue.checkBetween;
import static dev.weft.platform.net.InvalidValue.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weft.platform.http.Names;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Hostlist;
import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The spines, or the leaves, of a design. Ports are counted after their breakout.
 *
 * @param perStripe how many leaves form a stripe, in which each server has one rail on each leaf
 * @param names a host list; by default the names are derived from the design's name
 * @param ports how many ports a switch has; if unset, the number is not limited
 * @param breakout how many ports each cage is split into
 * @param firstUplink the first of a leaf's ports that lead to spines, counted from 1
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Tier(
        Integer count,
        @Nullable Integer perStripe,
        @Nullable Asn firstAsn,
        @Nullable Cidr loopbacks,
        @Nullable String names,
        @Nullable Integer ports,
        @Nullable Integer breakout,
        @Nullable Integer firstUplink) {
    private static final int MOST = 1024;

    public Tier {
        checkBetween(required(count, "count"), "count", 1, MOST);
        checkBetween(perStripe, "perStripe", 1, 64);
        checkBetween(ports, "ports", 1, MOST);
        checkBetween(firstUplink, "firstUplink", 1, MOST);
        if (perStripe != null && count % perStripe != 0) {
            throw new InvalidValue("count", count + " leaves do not make whole stripes of " + perStripe);
        }
        if (breakout != null && !List.of(1, 2, 4, 8).contains(breakout)) {
            throw new InvalidValue("breakout", breakout + " is not one of 1, 2, 4 and 8");
        }
        if (names != null && Names.expand(names, "names").size() != count) {
            throw new InvalidValue(
                    "names", "it holds " + Hostlist.expand(names).size() + " names, and count is " + count);
        }
    }

    public int lanes() {
        return requireNonNullElse(breakout, 1);
    }

    List<String> namesOr(IntFunction<String> byIndex) {
        return names == null ? IntStream.range(0, count).mapToObj(byIndex).toList() : Hostlist.expand(names);
    }
}
