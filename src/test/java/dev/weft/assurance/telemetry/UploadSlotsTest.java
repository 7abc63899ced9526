package dev.weft.assurance.telemetry;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.platform.limits.Bulkheads;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UploadSlotsTest {
    @Test
    void oneAddressGetsOnlyItsShareAndAllTogetherAreCapped() {
        UploadSlots slots = new UploadSlots();
        List<Bulkheads.Permit> held =
                IntStream.range(0, 8).mapToObj(i -> slots.take("slow")).toList();

        assertThatThrownBy(() -> slots.take("slow")).hasMessageContaining("from this address");
        IntStream.range(0, 40).forEach(i -> slots.take("other" + i));
        assertThatThrownBy(() -> slots.take("late")).hasMessageContaining("Too many exports");
        held.get(0).close();
        assertThatCode(() -> slots.take("slow")).doesNotThrowAnyException();
    }
}
