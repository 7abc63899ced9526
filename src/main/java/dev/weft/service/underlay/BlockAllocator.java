package dev.weft.service.underlay;

import static java.util.stream.Collectors.joining;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Allocates /31s or /32s from some pools, lowest first, and keeps the blocks that an earlier plan allocated. */
final class BlockAllocator {
    private final List<Cidr> pools;
    private final Iterator<Ip> free;

    /**
     * @param field the design's field that has the pools, for error messages
     * @param needed how many blocks will be requested
     * @param what a plural noun for what the blocks are used for, such as "links"
     */
    BlockAllocator(String field, List<Cidr> pools, int length, int needed, String what, Set<Ip> taken) {
        long step = 1L << (32 - length);
        long capacity = pools.stream().mapToLong(pool -> pool.size() / step).sum();
        if (capacity < needed) {
            throw new Refusal(
                    Problem.POOL_EXHAUSTED,
                    field,
                    "%d %s need %d addresses, a /%d, and there are %d in %s"
                            .formatted(
                                    needed,
                                    what,
                                    needed * step,
                                    Long.numberOfLeadingZeros(needed * step - 1) - 32,
                                    pools.stream().mapToLong(Cidr::size).sum(),
                                    pools.stream().map(Cidr::toString).collect(joining(" and "))));
        }
        this.pools = pools;
        this.free = pools.stream()
                .flatMap(pool -> LongStream.range(0, pool.size() / step)
                        .mapToObj(i -> pool.first().plus(i * step)))
                .filter(first -> !taken.contains(first))
                .limit(needed)
                .toList()
                .iterator();
    }

    /** Returns a block's first address: the earlier one if it is still in the pools, or else the next free one. */
    Ip keepOrTake(@Nullable Ip earlier) {
        if (earlier != null && pools.stream().anyMatch(pool -> pool.contains(earlier))) {
            return earlier;
        }
        if (!free.hasNext()) {
            throw new Refusal(
                    Problem.IN_USE, "The earlier plan uses the addresses of " + pools + " for something else");
        }
        return free.next();
    }
}
