package dev.weft.service.underlay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.service.underlay.sheet.CablingSheet;
import dev.weft.service.underlay.sheet.SheetCheck;
import dev.weft.service.underlay.sheet.SheetFinding;
import dev.weft.service.underlay.sheet.SheetFinding.Code;
import dev.weft.testing.Designs;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    /** @param attachment 0 for rails, 1 for routed /31s to two leaves, 2 for a VLAN on each leaf */
    record Shape(int spines, int stripes, int links, int servers, int attachment) {
        Design design() {
            return Designs.read("""
                    {'name': 'f', 'linksPerPair': %d, 'linkPool': '10.1.0.0/22',
                     'spines': {'count': %d, 'firstAsn': 4200000000, 'loopbacks': '10.0.0.0/24'},
                     'leaves': {'count': %d, 'perStripe': 4, 'firstAsn': 4200001000, 'loopbacks': '10.0.1.0/24'},
                     'rails': {'firstVlan': 18, 'firstSubnet': '10.2.0.0/24', 'gatewayHost': 254},
                     'servers': [{'names': 'gpu[1-%d]', 'perLeaf': 8},
                                 {'names': 'head[1-%d]', 'perLeaf': 8, %s}]}""".formatted(
                            links,
                            spines,
                            4 * stripes,
                            Math.min(servers, 8 * stripes),
                            servers,
                            List.of(
                                            "'leaves': 1, 'pool': '10.3.0.0/24'",
                                            "'leaves': 2, 'pool': '10.3.0.0/24'",
                                            "'leaves': 2, 'vlans': {'firstVlan': 90, 'firstSubnet': '10.4.0.0/27', 'gatewayHost': 1}")
                                    .get(attachment)));
        }

        FabricLayout plan() {
            return Planner.plan(design(), List.of());
        }
    }

    @Provide
    Arbitrary<Shape> shapes() {
        return Combinators.combine(between(2, 5), between(1, 3), between(1, 3), between(2, 16), between(0, 2))
                .as(Shape::new);
    }

    private static Arbitrary<Integer> between(int least, int most) {
        return Arbitraries.integers().between(least, most);
    }

    private static List<SheetFinding> check(String sheet) {
        return SheetCheck.of(sheet.getBytes(UTF_8)).findings();
    }

    @Property(seed = "1", tries = 60)
    void everyPlanPassesTheChecker(@ForAll("shapes") Shape shape) {
        FabricLayout plan = shape.plan();

        assertThat(plan.links()).hasSize(shape.spines() * 4 * shape.stripes() * shape.links());
        assertThat(check(CablingSheet.of(plan))).isEmpty();
    }

    @Property(seed = "2", tries = 40)
    void growthKeepsEveryAssignment(@ForAll("shapes") Shape shape, @ForAll("shapes") Shape other) {
        FabricLayout before = shape.plan();
        Shape larger = new Shape(
                Math.max(shape.spines(), other.spines()),
                Math.max(shape.stripes(), other.stripes()),
                Math.max(shape.links(), other.links()),
                Math.max(shape.servers(), other.servers()),
                shape.attachment());

        FabricLayout after = Planner.grow(before, larger.design(), List.of());

        assertThat(after.assignments().collect(toSet()))
                .containsAll(before.assignments().toList());
        assertThat(after.cables()).hasSameSizeAs(larger.plan().cables());
        assertThat(check(CablingSheet.of(after))).isEmpty();
    }

    @Property(seed = "3", tries = 25)
    void eachKindOfPlantedErrorIsFoundInItsRow(@ForAll("shapes") Shape shape, @ForAll Random random) {
        FabricLayout plan = shape.plan();
        for (Code code : Code.values()) {
            Rows sheet = new Rows(CablingSheet.of(plan)
                    .lines()
                    .map(line -> line.split(",", -1))
                    .toList());
            // Picks a row of a later spine, and a rail's second server, because both have an earlier row that they can
            // contradict.
            int firstSpine = plan.links().size() / shape.spines();
            int link = 1 + firstSpine + random.nextInt(plan.links().size() - firstSpine);
            int server = 1 + plan.links().size() + 4 + random.nextInt(4);

            int row = plant(code, sheet, link, server);

            assertThat(check(sheet.text()))
                    .as(code.name())
                    .extracting(SheetFinding::row, SheetFinding::code)
                    .contains(tuple(row + 1, code));
        }
    }

    private static int plant(Code code, Rows sheet, int link, int server) {
        return switch (code) {
            case UNPAIRED_ENDS -> sheet.set(link, "leaf_address", "10.9.9.1/31");
            case DUPLICATE_ADDRESS -> sheet.set(link, "leaf_address", sheet.get(1, "leaf_address"));
            case DUPLICATE_PORT -> sheet.set(server, "leaf_port", "swp1");
            case SWITCH_WITH_TWO_ASNS -> sheet.set(link, "leaf_asn", "64999");
            case ASN_ON_TWO_SWITCHES -> sheet.set(link, "leaf_asn", sheet.get(1, "spine_asn"));
            case SWITCH_WITH_TWO_LOOPBACKS -> sheet.set(link, "leaf_loopback", "10.9.9.9/32");
            case VLAN_WITH_TWO_GATEWAYS ->
                sheet.set(server, "gateway", sheet.get(server, "gateway").replace(".254", ".253"));
            case GATEWAY_OUTSIDE_SUBNET -> sheet.set(server, "gateway", "10.9.9.254/24");
            case WRONG_MASK ->
                sheet.set(
                        link, "spine_address", sheet.get(link, "spine_address").replace("/31", "/24"));
            case OVERLAPPING_SUBNETS -> {
                sheet.set(link, "spine_address", "10.2.0.100/31");
                yield sheet.set(link, "leaf_address", "10.2.0.101/31");
            }
            case MISSING_VALUE -> sheet.set(link, "leaf_address", "");
            case INVALID_VALUE -> sheet.set(link, "spine_asn", "4.2E+09");
        };
    }

    private record Rows(List<String[]> cells) {
        String get(int row, String column) {
            return cells.get(row)[List.of(cells.get(0)).indexOf(column)];
        }

        int set(int row, String column, String text) {
            cells.get(row)[List.of(cells.get(0)).indexOf(column)] = text;
            return row;
        }

        String text() {
            return cells.stream().map(row -> String.join(",", row)).collect(joining("\n"));
        }
    }

    @Test
    void aServerHasOneHostNumberOnEveryRailOfItsStripe() {
        assertThat(new Shape(2, 2, 1, 10, 0).plan().servers())
                .filteredOn(it -> it.server().equals("gpu10"))
                .map(it -> it.leaf() + " " + it.vlan() + " " + it.address() + " " + it.gateway())
                .containsExactly(
                        "f-002-leaf1 22 10.2.4.2/24 10.2.4.254",
                        "f-002-leaf2 23 10.2.5.2/24 10.2.5.254",
                        "f-002-leaf3 24 10.2.6.2/24 10.2.6.254",
                        "f-002-leaf4 25 10.2.7.2/24 10.2.7.254");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.253.16.0/20 | 10.253.16.0/24 | 256 links need 512 addresses, a /23
            10.253.1.0/24  | 10.253.1.0/30  | 8 loopbacks need 8 addresses, a /29
            10.253.32.0/20 | 10.253.16.0/21 | overlaps linkPool
            "ports": 128   | "ports": 48    | need a switch of 64 ports
            hgx[01-32]     | hgx[01-33]     | need 16 leaves, and the design has 8
            4200011000     | 4200010003     | AS 4200010003 is a spine's too
            """, quoteCharacter = '`')
    void whatDoesNotFitIsRefusedWithTheSizeNeeded(String right, String wrong, String complaint) {
        assertThatThrownBy(() -> Planner.plan(
                        Designs.read(Designs.named("spectrum-x-unit").replace(right, wrong)), List.of()))
                .hasMessageContaining(complaint);
    }
}
