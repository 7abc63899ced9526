package dev.weft.testing;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.client.WireMock;
import com.github.tomakehurst.wiremock.core.WireMockConfiguration;
import com.github.tomakehurst.wiremock.stubbing.ServeEvent;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import dev.weft.platform.device.Tls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The base of tests that pin a driver's requests, and its handling of replies, against WireMock. */
public abstract class WireTest {
    protected static final Tls NO_TLS = new Tls(null, null, null);
    protected static final WireMockServer WIRE = start();

    protected final OpenFence fence = new OpenFence();

    private static WireMockServer start() {
        WireMockServer server = new WireMockServer(
                WireMockConfiguration.options().bindAddress("127.0.0.1").dynamicPort());
        server.start();
        return server;
    }

    protected WireTest() {
        WIRE.resetAll();
    }

    protected static String wireUrl() {
        return "http://127.0.0.1:" + WIRE.port();
    }

    /** Stubs the reply to a call such as "GET /path", whatever its query. The newest stub takes precedence. */
    protected static void answer(String call, int status, String body) {
        answer(call, aResponse().withStatus(status).withBody(body));
    }

    protected static void answer(String call, ResponseDefinitionBuilder reply) {
        String[] parts = call.split(" ");
        WIRE.stubFor(WireMock.request(parts[0], urlPathEqualTo(parts[1])).willReturn(reply));
    }

    /** Every request so far, oldest first. */
    protected static List<LoggedRequest> requests() {
        List<LoggedRequest> all = new ArrayList<>(
                WIRE.getAllServeEvents().stream().map(ServeEvent::getRequest).toList());
        Collections.reverse(all);
        return all;
    }

    protected static String quoted(String json) {
        return json.replace('\'', '"');
    }
}
