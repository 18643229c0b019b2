package dev.engram.machine.internal.networks;

/** DJL's settings, which must be made before any part of it starts. */
public final class Djl {
    private Djl() {}

    /** Turns off its telemetry and its own downloads. */
    public static void configure() {
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }
}
