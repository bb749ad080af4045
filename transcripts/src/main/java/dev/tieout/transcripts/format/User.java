package dev.tieout.transcripts.format;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Who asked a question or marked an attempt, in the web app.
 *
 * @param selfDeclared false where a sign-in proxy gave the name
 */
public record User(String name, boolean selfDeclared) {
    static User read(Fields user) {
        return new User(user.at("name").text(), user.at("self_declared").flag());
    }

    public ObjectNode json() {
        return Json.object().put("name", name).put("self_declared", selfDeclared);
    }

    public String inWords() {
        return name + (selfDeclared ? " (self-declared)" : "");
    }
}
