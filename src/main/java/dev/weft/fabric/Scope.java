package dev.weft.fabric;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Set;

/**
 * The part of a fabric that one read covers: these VRFs with all that is in them, and these segments wherever they
 * are.
 *
 * @param leaving the VRFs that should be gone, whose remnants matter
 */
public record Scope(Set<String> vrfs, Set<String> segments, Set<String> leaving) {

    public static Scope ofVrf(String vrf) {
        return new Scope(Set.of(vrf), Set.of(), Set.of());
    }

    static Scope of(Collection<Goal> goals) {
        return new Scope(
                goals.stream().filter(Goal::wholeVrf).map(Goal::vrf).collect(toSet()),
                goals.stream().flatMap(goal -> goal.segments().stream()).collect(toSet()),
                goals.stream().filter(Goal::removesVrf).map(Goal::vrf).collect(toSet()));
    }
}
