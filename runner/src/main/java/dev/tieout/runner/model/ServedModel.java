package dev.tieout.runner.model;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A model behind a provider's HTTP API. It may be shared between threads. */
final class ServedModel implements VisionModel {
    private final Provider provider;
    private final String model;
    private final Endpoint endpoint;
    private final Duration timeout;
    private final BoundedHttp http;
    private final List<String> optional;
    private volatile Client client;

    private record Client(ChatModel chat, Map<String, String> settings) {}

    ServedModel(Provider provider, String model, Endpoint endpoint, ModelSettings chosen) {
        this.provider = provider;
        this.model = model;
        this.endpoint = endpoint;
        this.timeout = chosen.timeout();
        this.http = new BoundedHttp(endpoint.network(), timeout);
        // What the user chose is never dropped in silence.
        this.optional =
                chosen.temperature() == null ? List.of(Provider.TEMPERATURE, Provider.SEED) : List.of(Provider.SEED);
        Map<String, String> settings = provider.settings(chosen);
        this.client = new Client(provider.client(model, endpoint, settings, http), settings);
    }

    @Override
    public Reply reply(List<Message> messages, List<Picture> pictures) {
        List<ChatMessage> chat = toChat(messages, pictures);
        Client current = client;
        while (true) {
            try {
                ChatModel server = current.chat();
                Reply reply = toReply(withinTimeout(() -> {
                    if (!pictures.isEmpty() && provider.isKnownBlind(model, endpoint, http)) {
                        throw new FailedCall.BlindException();
                    }
                    return server.chat(chat);
                }));
                client = current;
                return reply;
            } catch (ExecutionException | TimeoutException thrown) {
                FailedCall failure = new FailedCall(provider, model, endpoint, timeout, thrown);
                if (!pictures.isEmpty() && failure.refusesPictures()) {
                    throw new BadInputException(
                            name() + " cannot see pictures. Name a model that can with --vision-model.");
                }
                current = withoutRefused(current, failure);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new UnreachableException("The wait for " + name() + " was interrupted.", interrupted);
            }
        }
    }

    @Override
    public String name() {
        return provider.prefix() + ":" + model;
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new TreeMap<>(client.settings());
        settings.put("server", endpoint.origin());
        return Collections.unmodifiableMap(settings);
    }

    private Client withoutRefused(Client refused, FailedCall failure) {
        Map<String, String> settings = new TreeMap<>(refused.settings());
        for (String setting : optional) {
            if (failure.refuses(setting) && settings.remove(setting) != null) {
                return new Client(provider.client(model, endpoint, settings, http), settings);
            }
        }
        throw failure.asException();
    }

    /** One timeout for all of a request's tries, and for the whole of each response. */
    private ChatResponse withinTimeout(Callable<ChatResponse> request)
            throws ExecutionException, InterruptedException, TimeoutException {
        FutureTask<ChatResponse> call = new FutureTask<>(request);
        Thread caller = new Thread(call, "tieout-model");
        caller.setDaemon(true);
        caller.start();
        try {
            return call.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            call.cancel(true);
        }
    }

    private Reply toReply(ChatResponse response) {
        TokenUsage usage = Objects.requireNonNullElseGet(response.tokenUsage(), TokenUsage::new);
        FinishReason finish = response.finishReason();
        // Servers that only imitate OpenAI name a normal end in many ways; these two vendors in one.
        boolean strict = provider == Provider.ANTHROPIC || provider == Provider.GEMINI;
        // Ollama drops the start of a context that fills up during the reply, and does not say so.
        boolean overflowed = provider == Provider.OLLAMA
                && Objects.requireNonNullElse(usage.totalTokenCount(), 0)
                        > Integer.parseInt(client.settings().getOrDefault(Provider.CONTEXT, "0"));
        boolean cut = finish == FinishReason.LENGTH || (strict && finish == FinishReason.OTHER) || overflowed;

        String text = Objects.requireNonNullElse(response.aiMessage().text(), "");
        // A server that does not set reasoning apart leaves it in the text.
        boolean onlyReasoning = text.isBlank() || (text.strip().startsWith("<think>") && !text.contains("</think>"));
        if (onlyReasoning && (finish == FinishReason.LENGTH || overflowed)) {
            throw new UnreachableException(
                    name() + " spent all its tokens on reasoning, before it wrote a reply. Raise "
                            + (provider == Provider.OLLAMA ? "--model-context and any " : "")
                            + "--reply-tokens, or lower --reasoning-effort.",
                    null);
        }
        return new Reply(text, usage.inputTokenCount(), usage.outputTokenCount(), cut);
    }

    private static List<ChatMessage> toChat(List<Message> messages, List<Picture> pictures) {
        List<ChatMessage> chat =
                new ArrayList<>(messages.stream().map(ServedModel::toChat).toList());
        if (!pictures.isEmpty()) {
            List<Content> parts = new ArrayList<>();
            // At OpenAI's low detail, which is the client's default, a dashboard's labels cannot be read.
            pictures.forEach(picture ->
                    parts.add(ImageContent.from(picture.base64(), picture.mediaType(), ImageContent.DetailLevel.HIGH)));
            parts.add(TextContent.from(messages.get(messages.size() - 1).text()));
            chat.set(chat.size() - 1, UserMessage.from(parts));
        }
        return chat;
    }

    private static ChatMessage toChat(Message message) {
        return switch (message.role()) {
            case SYSTEM -> SystemMessage.from(message.text());
            case USER -> UserMessage.from(message.text());
            case ASSISTANT -> AiMessage.from(message.text());
        };
    }
}
