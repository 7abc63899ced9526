package dev.weft.platform.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
    @Test
    void prefixesMergeIntoTheFewestThatCoverTheSameAddresses() {
        assertThat(Cidr.merged(Stream.of(
                                "10.0.0.6/31",
                                "10.0.0.2/31",
                                "10.0.0.4/31",
                                "10.0.0.8/29",
                                "10.0.0.10/31",
                                "10.0.0.0/31",
                                "10.0.0.18/31",
                                "10.0.0.20/31")
                        .map(Cidr::of)
                        .toList()))
                .map(Cidr::toString)
                .containsExactly("10.0.0.0/28", "10.0.0.18/31", "10.0.0.20/31");
    }

    @Provide
    Arbitrary<Cidr> prefixes() {
        return Combinators.combine(
                        Arbitraries.longs().between(0, 0xFFFF_FFFFL),
                        Arbitraries.integers().between(0, 32))
                .as((address, length) -> new InterfaceAddress(new Ip(address), length).network());
    }

    @Property(seed = "1")
    void aPrefixIsReadAsItIsWritten(@ForAll("prefixes") Cidr cidr) {
        assertThat(Cidr.of(cidr.toString())).isEqualTo(cidr);
    }

    @Property(seed = "1", tries = 2000)
    void prefixesOverlapJustWhenTheirAddressRangesDo(@ForAll("prefixes") Cidr one, @ForAll("prefixes") Cidr other) {
        assertThat(one.overlaps(other))
                .isEqualTo(one.first().value() <= other.last().value()
                        && other.first().value() <= one.last().value());
    }

    @ParameterizedTest
    @CsvSource({"65001, 65001", "1.10, 65546", "4294967294, 4294967294"})
    void anAsnIsPlainOrDotted(String text, long value) {
        assertThat(Asn.of(text).value()).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "4294967295", "1.65536", "AS1", "-1", ""})
    void anInvalidAsnIsRefused(String text) {
        assertThatThrownBy(() -> Asn.of(text)).isInstanceOf(InvalidValue.class);
    }
}
