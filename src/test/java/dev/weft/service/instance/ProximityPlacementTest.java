package dev.weft.service.instance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.service.instance.ProximityPlacement.Position;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProximityPlacementTest {
    /** In each name, the first character is the spine, the second the leaf, and the rest a number. */
    private static List<Position> spots(String names) {
        return Stream.of(names.split(" "))
                .filter(name -> !name.isEmpty())
                .map(name -> new Position(name, List.of(name.substring(0, 1), name.substring(0, 2))))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "1, '', Bz1",
        "2, '', By1 By2",
        "3, '', By1 By2 Bz1",
        "4, '', Aw1 Aw2 Aw3 Ax1",
        "6, '', Aw1 Aw2 Aw3 Ax1 Ax2 Bz1",
        "3, Ax0, Ax1 Ax2 Aw1",
        "9, '', Aw1 Aw2 Aw3 Ax1 Ax2 By1 By2 Bz1"
    })
    void theSmallestGroupThatFitsIsChosenAndNeighboursComeFirst(int count, String neighbours, String picked) {
        assertThat(ProximityPlacement.pick(count, spots("Aw1 Aw2 Aw3 Ax1 Ax2 By1 By2 Bz1"), spots(neighbours)))
                .containsExactlyInAnyOrder(picked.split(" "));
    }
}
