package dev.weft.service.underlay;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.site.IdRanges;
import dev.weft.platform.site.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An address range that is reserved for one use.
 *
 * @param field the design's field, or the site's setting, that reserves it
 */
public record Claim(String field, Cidr range) {
    private static final List<Claim> NOT_UNICAST = Site.NOT_UNICAST.stream()
            .map(range -> new Claim("the addresses that no host may have", range))
            .toList();

    static List<Claim> of(Design design) {
        List<Claim> claims = new ArrayList<>();
        BiConsumer<String, Stream<Cidr>> add =
                (field, ranges) -> ranges.forEach(range -> claims.add(new Claim(field, range)));
        add.accept("spines.loopbacks", Stream.ofNullable(design.spines().loopbacks()));
        add.accept("leaves.loopbacks", Stream.ofNullable(design.leaves().loopbacks()));
        add.accept("linkPool", Stream.ofNullable(design.linkPool()));
        add.accept("moreLinkPools", design.moreLinkPools().stream());
        add.accept("rails", subnets(design.rails(), design.leafNames(), "rails"));
        for (Rack rack : Rack.of(design)) {
            add.accept(rack.field() + ".pool", Stream.ofNullable(rack.group().pool()));
            add.accept(rack.field() + ".vlans", subnets(rack.group().vlans(), rack.leaves(), rack.field() + ".vlans"));
        }
        return claims;
    }

    private static Stream<Cidr> subnets(@Nullable Vlans vlans, List<String> leaves, String field) {
        return vlans == null ? Stream.empty() : vlans.on(leaves, field).stream().map(FabricLayout.Segment::subnet);
    }

    static List<Claim> of(IdRanges pools) {
        return Map.of(
                        "handoff-links", pools.handoffLinks(),
                        "public-addresses", pools.publicAddresses(),
                        "rail-links", pools.railLinks(),
                        "storage-links", pools.storageLinks())
                .entrySet()
                .stream()
                .flatMap(pool ->
                        pool.getValue().stream().map(range -> new Claim("weft.site.pools." + pool.getKey(), range)))
                .toList();
    }

    /** Refuses claims in {@code own} that overlap each other, any of {@code others}, or a non-unicast range. */
    static void requireApart(List<Claim> own, List<Claim> others) {
        List<Claim> earlier = new ArrayList<>(NOT_UNICAST);
        earlier.addAll(others);
        for (Claim claim : own) {
            for (Claim other : earlier) {
                if (claim.range.overlaps(other.range)) {
                    throw new Refusal(
                            Problem.SUBNET_OVERLAP,
                            claim.field,
                            claim.range + " overlaps " + other.field + " (" + other.range + ")");
                }
            }
            earlier.add(claim);
        }
    }
}
