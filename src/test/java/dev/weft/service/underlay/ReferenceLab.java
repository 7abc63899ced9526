package dev.weft.service.underlay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.service.underlay.sheet.SheetCheck;
import dev.weft.testing.Designs;
import dev.weft.testing.LabData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the planner and the checker on a published reference design, which has mistakes of its own. */
class ReferenceLab {
    private static String file(String name) throws IOException {
        return Files.readString(LabData.path("../../underlay/" + name));
    }

    private static List<String> links(String design) throws IOException {
        return Planner.plan(Designs.read(file(design)), List.of()).links().stream()
                .map(it -> Stream.of(
                                it.spine(), it.leaf(), it.spineAddress(), it.leafAddress(), it.spineAsn(), it.leafAsn())
                        .map(String::valueOf)
                        .collect(joining(",")))
                .toList();
    }

    private static String withoutAsns(String row) {
        return row.replaceFirst("(,[0-9]+){2}$", "");
    }

    @Test
    void thePlannerGivesTheEightFrontendLinks() throws IOException {
        assertThat(links("frontend-design.json"))
                .hasSize(8)
                .isEqualTo(file("frontend-links.csv").lines().skip(1).toList());
    }

    @Test
    void thePlannerGivesTheTwelveBackendAddressPairs() throws IOException {
        List<String> published = file("gpu-backend-sessions-as-published.csv")
                .lines()
                .skip(1)
                .map(ReferenceLab::withoutAsns)
                .toList();

        assertThat(published).hasSize(12);
        assertThat(links("gpu-backend-design.json"))
                .hasSize(128)
                .map(ReferenceLab::withoutAsns)
                .containsAll(published);
    }

    @Test
    void theCheckerPassesTheFrontendAndFindsThreeLeavesWithTwoAsnsInTheBackend() throws IOException {
        assertThat(SheetCheck.of(file("frontend-links.csv").getBytes(UTF_8)).findings())
                .isEmpty();
        assertThat(SheetCheck.of(file("gpu-backend-sessions-as-published.csv").getBytes(UTF_8))
                        .findings())
                .map(finding -> finding.row() + " " + finding.message().replaceFirst(":.*", ""))
                .containsExactly(
                        "8 gpu-backend-001-leaf1 has two ASNs",
                        "10 gpu-backend-001-leaf2 has two ASNs",
                        "12 gpu-backend-001-leaf3 has two ASNs");
    }
}
