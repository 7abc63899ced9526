package dev.weft.driver.nmx;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import dev.weft.driver.nmx.NmxProto.ClientHello;
import dev.weft.driver.nmx.NmxProto.Reply;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.RawGrpc;
import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.core.NestedExceptionUtils;

/** The connection to one domain's controller. */
final class NmxClient implements AutoCloseable {
    private static final int MAJOR_VERSION = 2;
    private static final int MINOR_VERSION = 20;

    private final String domain;
    private final String gatewayId;
    private final ManagedChannel channel;
    private final Duration timeout;
    private volatile boolean greeted;

    NmxClient(NmxSettings.Controller controller, ChannelCredentials credentials, String gatewayId, Duration timeout) {
        this.domain = controller.name();
        this.gatewayId = gatewayId;
        this.timeout = timeout;
        ManagedChannelBuilder<?> builder = Grpc.newChannelBuilderForAddress(
                        controller.host(), controller.port(), credentials)
                .disableRetry();
        Optional.ofNullable(controller.serverName()).ifPresent(builder::overrideAuthority);
        this.channel = builder.build();
    }

    /** A refused list has no entries, so anything but success must not be taken for a result. */
    <T> T read(String method, MessageLite request, Parser<T> parser) {
        byte[] reply = exchange(() -> call(method, request, timeout));
        requireSuccess(method, reply);
        return parse(parser, reply);
    }

    ReturnCode write(String method, MessageLite request, Fence fence) {
        ReturnCode code = codeOf(exchange(() -> {
            fence.beforeWrite();
            try {
                return call(method, request, fence.writeTimeout());
            } catch (DeviceUnavailable unanswered) {
                if (Status.fromThrowable(unanswered).getCode() == Status.Code.DEADLINE_EXCEEDED) {
                    fence.writeTimedOut();
                }
                throw unanswered;
            }
        }));
        if (code.isTimeout()) {
            fence.writeTimedOut();
        }
        return code;
    }

    /** Each connection must begin with Hello. The channel reconnects by itself, which shows only as a refusal. */
    private byte[] exchange(Supplier<byte[]> call) {
        if (!greeted) {
            greet();
        }
        byte[] reply = call.get();
        if (!codeOf(reply).equals(ReturnCode.CONNECTION_NOT_VALID)) {
            return reply;
        }
        greet();
        return call.get();
    }

    private void greet() {
        ClientHello hello = ClientHello.newBuilder()
                .setGatewayId(gatewayId)
                .setMajorVersion(MAJOR_VERSION)
                .setMinorVersion(MINOR_VERSION)
                .build();
        requireSuccess("Hello", call("Hello", hello, timeout));
        greeted = true;
    }

    private byte[] call(String method, MessageLite request, Duration deadline) {
        try {
            return ClientCalls.blockingUnaryCall(
                    channel,
                    RawGrpc.method("nmx_c.NMX_Controller/" + method),
                    CallOptions.DEFAULT.withDeadlineAfter(deadline),
                    request.toByteArray());
        } catch (StatusRuntimeException e) {
            // Weft has its own pauses between retries, so the channel need not add another.
            channel.resetConnectBackoff();
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
            throw new DeviceUnavailable(this + " did not answer " + method + ": " + cause.getMessage(), e);
        }
    }

    private void requireSuccess(String method, byte[] reply) {
        if (!codeOf(reply).equals(ReturnCode.SUCCESS)) {
            throw new DeviceUnavailable(this + " refused " + method + " with " + codeOf(reply));
        }
    }

    private ReturnCode codeOf(byte[] reply) {
        return new ReturnCode(parse(Reply.parser(), reply).getServerHeader().getReturnCode());
    }

    private <T> T parse(Parser<T> parser, byte[] reply) {
        try {
            return parser.parseFrom(reply);
        } catch (InvalidProtocolBufferException e) {
            throw new DeviceUnavailable("A reply of " + this + " cannot be read: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return "NMX-C of " + domain;
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
