package dev.weft.platform.site;

import dev.weft.platform.net.Asn;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.PKey;
import dev.weft.platform.net.PKeyRange;
import dev.weft.platform.net.Range;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationPropertiesBinding;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.converter.GenericConverter;
import org.springframework.stereotype.Component;

/**
 * Handles an unquoted ASN, PKey or single-value range, which YAML reads as a number. It converts a whole number, and
 * refuses a PKey or a dotted value, because YAML has lost how that was written.
 */
@Component
@ConfigurationPropertiesBinding
public class YamlNumbers implements GenericConverter {

    @Override
    public Set<ConvertiblePair> getConvertibleTypes() {
        return Set.of(
                new ConvertiblePair(Number.class, Asn.class),
                new ConvertiblePair(Number.class, Range.class),
                new ConvertiblePair(Number.class, PKey.class),
                new ConvertiblePair(Number.class, PKeyRange.class));
    }

    @Override
    public Object convert(@Nullable Object number, TypeDescriptor from, TypeDescriptor to) {
        if (to.getType() == PKey.class || to.getType() == PKeyRange.class) {
            throw new InvalidValue("put a PKey in quotes, as in \"0x7000\", or YAML hides whether it was hexadecimal");
        }
        if (number instanceof Double) {
            throw new InvalidValue("put a dotted value in quotes, or YAML reads 1.10 as 1.1");
        }
        return to.getType() == Asn.class ? Asn.of(String.valueOf(number)) : Range.of(String.valueOf(number));
    }
}
