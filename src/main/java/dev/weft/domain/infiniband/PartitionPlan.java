package dev.weft.domain.infiniband;

import dev.weft.domain.infiniband.Partition.Membership;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;
import dev.weft.platform.net.PKeyRange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The changes that one node's ports still need. Additions are planned only once a read shows that nothing is left to
 * remove.
 *
 * @param obstacles the problems that a person must fix before the ports can join
 */
record PartitionPlan(List<PartitionChange> changes, List<String> obstacles) {
    /**
     * The rules that apply to the whole site.
     *
     * @param owned the tenants' PKey range. Weft manages every partition in it, whoever added the members
     */
    record Rules(PKeyRange owned, List<PKey> storage, Partition.@Nullable Qos qos) {}

    /** @param strangers the members of the tenant's partition that are not ports of the tenant's servers */
    static PartitionPlan diff(
            PartitionIntent.DesiredMembership desiredMembership,
            PKey pkey,
            List<Guid> strangers,
            Rules rules,
            Map<PKey, Partition> actual) {
        Map<PKey, Membership> wanted = new LinkedHashMap<>(Map.of(pkey, Membership.TENANT));
        rules.storage().forEach(storage -> wanted.put(storage, Membership.GUEST));
        List<PartitionChange> changes = new ArrayList<>();
        List<String> obstacles = new ArrayList<>();
        actual.forEach((key, partition) -> desiredMembership.guids().forEach(guid -> {
            Membership held = partition.members().get(guid);
            boolean joining = desiredMembership.joining().contains(guid);
            if (held == null || (joining && held.equals(wanted.get(key)))) {
                return;
            }
            if (rules.owned().contains(key) || wanted.containsKey(key)) {
                changes.add(new PartitionChange.Remove(desiredMembership.node(), key, guid));
            } else if (joining && held.index0()) {
                obstacles.add("GUID " + guid + " has PKey " + key + " at index 0, which the tenant's PKey needs");
            }
        }));
        if (!desiredMembership.joining().isEmpty()) {
            strangers.forEach(guid -> changes.add(new PartitionChange.Remove(pkey.toString(), pkey, guid)));
        }
        if (!changes.isEmpty() || desiredMembership.joining().isEmpty()) {
            return new PartitionPlan(changes, List.of());
        }
        wanted.forEach((key, membership) -> desiredMembership.joining().stream()
                .filter(guid ->
                        !actual.getOrDefault(key, Partition.ABSENT).members().containsKey(guid))
                .forEach(
                        guid -> changes.add(new PartitionChange.Add(desiredMembership.node(), key, guid, membership))));
        // A partition loses its QoS with its last member.
        if (rules.qos() != null
                && !rules.qos()
                        .equals(actual.getOrDefault(pkey, Partition.ABSENT).qos())) {
            changes.add(new PartitionChange.SetQos(pkey, rules.qos()));
        }
        return new PartitionPlan(changes, obstacles);
    }

    /**
     * Names the partitions that Weft does not manage, and through which a joining port could talk to another tenant's. Two
     * members can talk if either is a full member.
     */
    static List<String> sharedWithOthers(
            PartitionIntent.DesiredMembership desired,
            Rules rules,
            Map<PKey, Partition> actual,
            Supplier<Map<Guid, String>> tenants) {
        List<String> obstacles = new ArrayList<>();
        actual.forEach((key, partition) -> {
            List<Membership> own = desired.joining().stream()
                    .flatMap(guid -> Stream.ofNullable(partition.members().get(guid)))
                    .toList();
            if (own.isEmpty() || rules.owned().contains(key) || rules.storage().contains(key)) {
                return;
            }
            partition.members().entrySet().stream()
                    .filter(member -> member.getValue().full() || own.stream().anyMatch(Membership::full))
                    .map(Map.Entry::getKey)
                    .filter(guid ->
                            !tenants.get().getOrDefault(guid, desired.tenant()).equals(desired.tenant()))
                    .sorted()
                    .findFirst()
                    .ifPresent(guid -> obstacles.add(
                            "PKey %s connects %s to GUID %s, which is another tenant's; take one of them out of it in UFM, or make both limited members"
                                    .formatted(key, desired.node(), guid)));
        });
        return obstacles;
    }

    boolean removes() {
        return changes.stream().anyMatch(PartitionChange.Remove.class::isInstance);
    }
}
