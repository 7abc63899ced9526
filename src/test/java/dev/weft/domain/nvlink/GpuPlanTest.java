package dev.weft.domain.nvlink;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.platform.net.TrayPosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the plans against random domains, in which any GPU may be in any partition. */
class GpuPlanTest {
    private static final List<String> TENANTS = List.of("acme", "globex", "initech");
    private static final int TRAYS = 6;

    private final Map<GpuUid, TrayPosition> gpus = new HashMap<>();
    private final List<Tray> trays = new ArrayList<>();

    static LongStream seeds() {
        return LongStream.range(0, 4);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyTrayEndsInPlaceAndNoGpuIsEverAddedBesideAnotherOwners(long seed) {
        Random dice = new Random(seed);
        for (int site = 0; site < 100; site++) {
            DomainView view = randomDomain(dice);
            List<UUID> subjects =
                    view.desired().holders().map(TrayIntent.Holder::instanceId).toList();
            DomainView before = view;

            GpuPlan plan = GpuPlan.ofBatch(view, subjects);
            for (int round = 0; round < GpuPlan.ROUNDS; round++) {
                for (GpuChange change : plan.nextRound(view)) {
                    assertAllowed(view, change);
                    view = view.after(change);
                }
            }

            for (UUID subject : subjects) {
                Tray tray = view.desired().trayOf(subject).orElseThrow();
                assertThat(view.isInPlace(tray)).as("%s in site %d", tray, site).isTrue();
                assertThat(GpuPlan.of(view, subject).nextRound(view)).isEmpty();
            }
            assertOthersWorkIsKept(before, view);
        }
    }

    @Test
    void aTrayThatIsAboutToJoinLeavesTheDefaultPartitionBeforeAnyTenantsIsCreated() {
        Random dice = new Random(1);
        int waiting = 0;
        for (int site = 0; site < 100; site++) {
            DomainView view = randomDomain(dice);
            List<Tray> early = trays.stream()
                    .filter(tray ->
                            tray.wantedBy().isPresent() && !tray.holder().mayRun())
                    .toList();
            waiting += early.size();
            for (GpuChange change : GpuPlan.ofBatch(view, List.of()).nextRound(view)) {
                view = view.after(change);
            }
            for (Tray tray : early) {
                assertThat(view.partitionsOf(tray))
                        .as("%s in site %d", tray, site)
                        .noneMatch(GpuPartition::isDefault);
            }
        }
        assertThat(waiting).isPositive();
    }

    private static void assertAllowed(DomainView view, GpuChange change) {
        if (change.action() == GpuChange.Action.DELETE) {
            assertThat(view.isWefts(change.partition()) || change.partition().isEmpty())
                    .isTrue();
        } else if (change.action() != GpuChange.Action.REMOVE) {
            Tray tray = view.trayOf(change.gpus().iterator().next()).orElseThrow();
            assertThat(change.gpus()).allMatch(gpu -> view.partitionOf(gpu).isEmpty());
            assertThat(view.destinationOf(tray).members())
                    .allMatch(gpu -> tray.wantedBy()
                            .map(tenant -> view.belongsTo(gpu, tenant))
                            .orElse(view.gpusOf(tray).contains(gpu)));
        }
    }

    /** A node in maintenance, or a GPU of no node, stays in a partition that is not Weft's. */
    private static void assertOthersWorkIsKept(DomainView before, DomainView after) {
        for (GpuPartition partition : before.partitions()) {
            if (!before.isWefts(partition)) {
                assertThat(partition.members())
                        .filteredOn(gpu -> before.trayOf(gpu)
                                .filter(tray -> tray.free() || tray.holder() != null)
                                .isEmpty())
                        .allMatch(gpu -> after.partitionOf(gpu)
                                .filter(partition::isSameAs)
                                .isPresent());
            }
        }
    }

    private DomainView randomDomain(Random dice) {
        gpus.clear();
        trays.clear();
        List<String> names = new ArrayList<>(List.of("Default", "by-hand"));
        TENANTS.forEach(tenant -> names.add(DesiredDomain.partitionName(tenant)));
        for (int index = 0; index <= TRAYS; index++) {
            for (int module = 1; module <= 2; module++) {
                gpus.put(new GpuUid(-10L * index - module), new TrayPosition("S", index));
            }
            // The last tray is not in the inventory.
            if (index < TRAYS) {
                trays.add(randomTray(dice, index));
                names.add(trays.get(index).parkingName());
            }
        }
        Map<Integer, Set<GpuUid>> members = new TreeSet<>(gpus.keySet())
                .stream()
                        .collect(groupingBy(
                                gpu -> dice.nextBoolean() ? 0 : dice.nextInt(names.size() + 1), TreeMap::new, toSet()));
        members.remove(names.size());
        List<GpuPartition> partitions = members.entrySet().stream()
                .map(entry -> new GpuPartition(
                        entry.getKey() == 0 ? GpuPartition.DEFAULT_ID : entry.getKey(),
                        names.get(entry.getKey()),
                        entry.getValue(),
                        false,
                        0))
                .toList();
        return new DomainView(
                new DesiredDomain("nvl1", List.copyOf(trays), Map.of()),
                new ObservedDomain(Map.copyOf(gpus), partitions));
    }

    private static Tray randomTray(Random dice, int index) {
        String node = "gpu" + index;
        TrayIntent.Holder holder = dice.nextInt(3) == 0
                ? null
                : new TrayIntent.Holder(
                        new UUID(0, index),
                        TENANTS.get(dice.nextInt(TENANTS.size())),
                        "research",
                        node,
                        dice.nextInt(4) > 0,
                        true,
                        dice.nextBoolean(),
                        false);
        return new Tray(
                node, new TrayPosition(null, index), Set.of(), false, holder == null && dice.nextBoolean(), holder);
    }
}
