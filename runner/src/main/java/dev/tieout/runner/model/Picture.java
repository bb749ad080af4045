package dev.tieout.runner.model;

/**
 * An image as a model gets it.
 *
 * @param digest the SHA-256 of the file that it was made from
 */
public record Picture(String name, String digest, int width, int height, String mediaType, String base64) {
    /** What stands for it in a message, and so in a transcript. */
    public String caption() {
        return name + ", sent at " + width + " by " + height + " pixels, SHA-256 " + digest;
    }

    @Override
    public String toString() {
        return caption();
    }
}
