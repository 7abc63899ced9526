package dev.weft.service.underlay;

import static java.util.stream.Collectors.toSet;

import dev.weft.platform.database.Json;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a design into a fabric layout. It has no side effects. */
public final class Planner {
    private Planner() {}

    /** @param others the addresses that the rest of the site uses */
    public static FabricLayout plan(Design design, List<Claim> others) {
        return grow(FabricLayout.empty(design), design, others);
    }

    /** Refuses a design that would change or drop anything that was assigned earlier. */
    public static FabricLayout grow(FabricLayout earlier, Design design, List<Claim> others) {
        requireSame("fabric", earlier.design(), design, Design::fabric);
        requireSame("firstPort", earlier.design(), design, Design::firstPort);
        requireSame("communities", earlier.design(), design, Design::communities);
        requireSame(
                "spines.breakout", earlier.design(), design, it -> it.spines().lanes());
        requireSame(
                "leaves.breakout", earlier.design(), design, it -> it.leaves().lanes());
        List<Rack> racks = Rack.of(design);
        List<FabricLayout.Cable> cables = new CablePlanner(design, racks, earlier.cables()).cables();
        List<Claim> own = Claim.of(design);
        FabricLayout next;
        if (design.fabric() == Design.Kind.INFINIBAND) {
            own.stream().findFirst().ifPresent(claim -> {
                throw new InvalidValue(claim.field(), "an InfiniBand fabric has no addresses to plan");
            });
            next = new FabricLayout(design, List.of(), List.of(), List.of(), List.of(), cables);
        } else {
            Claim.requireApart(own, others);
            next = new AddressPlanner(design, cables, earlier).blueprint(racks);
        }
        Set<Record> kept = next.assignments().collect(toSet());
        earlier.assignments().filter(old -> !kept.contains(old)).findFirst().ifPresent(old -> {
            throw onlyGrows(null, design, "this design would change or drop " + old);
        });
        return next;
    }

    private static void requireSame(String field, Design before, Design after, Function<Design, Object> part) {
        if (!part.apply(before).equals(part.apply(after))) {
            throw onlyGrows(field, after, "it was " + Json.write(part.apply(before)));
        }
    }

    private static Refusal onlyGrows(@Nullable String field, Design design, String cause) {
        return new Refusal(
                Problem.IN_USE,
                field,
                "The plan " + design.name() + " can only grow, and " + cause + "; delete it to plan afresh");
    }
}
