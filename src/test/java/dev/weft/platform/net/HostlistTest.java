package dev.weft.platform.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostlistTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu[01-03,07]    | gpu01 gpu02 gpu03 gpu07
            r[0-1]_n[1-2]    | r0_n1 r0_n2 r1_n1 r1_n2
            gpu[1-2]-ib      | gpu1-ib gpu2-ib
            n[8-10]          | n8 n9 n10
            n[08-10]         | n08 n09 n10
            n[1-003]         | n1 n2 n3
            n[1,02]          | n1 n02
            a,,b c,a         | a b c a
            """)
    void expandsAsSlurmDoes(String list, String names) {
        assertThat(Hostlist.expand(list)).containsExactly(names.split(" "));
        assertThat(Hostlist.count(list)).isEqualTo(names.split(" ").length);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n[3-1]",
                "n[]",
                "n[1,]",
                "n[a-c]",
                "n[1-9:2]",
                "n[1-2",
                "n[1-70000]",
                "a[1-999]b[1-999]",
                "n[1][1][1][1][1][1][1][1][1]"
            })
    void refusesWhatSlurmRefusesAndWhatIsTooLong(String list) {
        assertThatThrownBy(() -> Hostlist.expand(list)).isInstanceOf(InvalidValue.class);
    }
}
