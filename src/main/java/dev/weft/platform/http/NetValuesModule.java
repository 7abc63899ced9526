package dev.weft.platform.http;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Community;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.Mac;
import dev.weft.platform.net.PKey;
import dev.weft.platform.net.Ports;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.TrayPosition;
import dev.weft.platform.net.VlanId;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Maps the values of {@code platform.net}, and times, to JSON in their usual notation, such as "10.0.1.0/24" or 2301.
 * Replies and stored JSON both use it.
 */
@Component
public final class NetValuesModule extends SimpleModule {

    /** Reads a rule's source or destination. An address without a length means a /32, and "any" means every address. */
    public static final class RuleAddresses extends JsonDeserializer<Cidr> {
        @Override
        public Cidr deserialize(JsonParser in, DeserializationContext context) throws IOException {
            String text = textOf(in);
            if (text.equalsIgnoreCase("any")) {
                return Cidr.ANY;
            }
            return text.contains("/") ? Cidr.of(text) : new Cidr(Ip.of(text), 32);
        }
    }

    public NetValuesModule() {
        text(Ip.class, Ip::of);
        text(Cidr.class, Cidr::of);
        text(InterfaceAddress.class, InterfaceAddress::of);
        text(Range.class, Range::of);
        text(Ports.class, Ports::of);
        text(Community.class, Community::of);
        text(Guid.class, Guid::of);
        text(Mac.class, Mac::of);
        text(PKey.class, PKey::of);
        text(TrayPosition.class, TrayPosition::of);
        text(Instant.class, NetValuesModule::time);
        number(Asn.class, Asn::value, Asn::of);
        number(VlanId.class, VlanId::value, text -> new VlanId(Integer.parseInt(text)));
        number(L2Vni.class, L2Vni::value, text -> new L2Vni(Integer.parseInt(text)));
        number(L3Vni.class, L3Vni::value, text -> new L3Vni(Integer.parseInt(text)));
    }

    private static Instant time(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new InvalidValue(
                    InvalidValue.quote(text) + " is not a time; write it with its zone, as in 2027-01-31T18:00:00Z");
        }
    }

    private <T> void text(Class<T> type, Function<String, @Nullable T> parse) {
        addSerializer(type, ToStringSerializer.instance);
        read(type, parse);
    }

    private <T> void number(Class<T> type, ToLongFunction<T> number, Function<String, T> parse) {
        addSerializer(type, new JsonSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                out.writeNumber(number.applyAsLong(value));
            }
        });
        read(type, parse);
    }

    private <T> void read(Class<T> type, Function<String, ? extends @Nullable T> parse) {
        addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public @Nullable T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                return parse.apply(textOf(in));
            }
        });
    }

    private static String textOf(JsonParser in) throws IOException {
        if (!in.currentToken().isScalarValue()) {
            throw new InvalidValue("expected a string, not a list or an object");
        }
        return in.getText();
    }
}
