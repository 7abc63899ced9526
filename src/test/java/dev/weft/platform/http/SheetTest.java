package dev.weft.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SheetTest {
    private static final String HEADER = "name,port\n";

    @Test
    void emptyRowsCountAgainstNoLimitAndKeepTheLineNumbers() {
        Sheet sheet = read(HEADER + "a,1\nb,2\n" + ",\n".repeat(1_000_000) + "c,3\n");

        assertThat(sheet.rows()).map(Sheet.Line::number).containsExactly(2, 3, 1_000_004);
    }

    @Test
    void thirtyMegabytesOfShortRowsAreRefusedWithOrWithoutAHeader() {
        String rows = "a\n".repeat(15_000_000);

        assertThatThrownBy(() -> read(rows)).hasMessageContaining("no header row");
        assertThatThrownBy(() -> read(HEADER + rows)).hasMessageContaining("more than 150000 rows");
    }

    @Test
    void aRowOrAHeaderOfAbsurdWidthIsRefused() {
        assertThatThrownBy(() -> read(HEADER + "\"\n\",".repeat(1_000_000)))
                .hasMessageContaining("row 2 is longer than");
        assertThatThrownBy(() -> read("name" + ",x".repeat(256))).hasMessageContaining("more than 256 columns");
        assertThatThrownBy(() -> read(HEADER + ("a" + ",".repeat(100_000) + "\n").repeat(31)))
                .hasMessageContaining("more than 3000000 cells");
    }

    private static Sheet read(String text) {
        return Sheet.read(text.getBytes(UTF_8), "name"::equals, HEADER);
    }
}
