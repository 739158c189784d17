#include "core/model/WindowProbe.h"

#include "core/base/Json.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr Milliseconds loadTimeout = 5min;

/// Tries the endpoint of each kind of server in turn, until one kind answers.
class Probe
{
public:
    ProviderConnection *connection;
    Provider provider;
    ServedModel model;
    QObject *context;
    Promise<ProbedModel> promise;

    void askOllama(bool mayLoad) const
    {
        ask(u"api/ps"_s, [*this, mayLoad](const QJsonObject &running) {
            if (!running.contains(u"models"))
                askLlamaCpp();
            else if (mayLoad)
                loadInOllama();
            else
                conclude(ServerKind::Ollama, windowInOllama(running), false);
        });
    }

private:
    /// Loads the model even if it is loaded already, since another program may have loaded it with a
    /// different context window.
    void loadInOllama() const
    {
        QNetworkReply *reply =
            connection->post(connection->requestTo(provider, provider.serverUrl(u"api/generate"_s)),
                             toJson({{u"model"_s, model.id}, {u"stream"_s, false}}));
        whenFinished(connection->answerTo(reply, loadTimeout), context,
                     [*this](const ProviderConnection::Answer &) {
                         ask(u"api/ps"_s, [*this](const QJsonObject &running) {
                             const int window = windowInOllama(running);
                             conclude(ServerKind::Ollama, window, window > 0);
                         });
                     });
    }

    int windowInOllama(const QJsonObject &running) const
    {
        for (const QJsonValue entry : running[u"models"].toArray()) {
            if (ServedModel{entry[u"name"].toString(entry[u"model"].toString())}.matchesName(model.id))
                return entry[u"context_length"].toInt();
        }
        return 0;
    }

    void askLlamaCpp() const
    {
        ask(u"props"_s, [*this](const QJsonObject &properties) {
            if (const int window = properties[u"default_generation_settings"][u"n_ctx"].toInt(); window > 0)
                conclude(ServerKind::LlamaCpp, window, true);
            else
                askLmStudio();
        });
    }

    /// LM Studio loads a model on the first request, so the context window may still be unknown.
    void askLmStudio() const
    {
        ask(u"api/v1/models"_s, [*this](const QJsonObject &list) {
            for (const QJsonValue entry : list[u"models"].toArray()) {
                for (const QJsonValue instance : entry[u"loaded_instances"].toArray()) {
                    if (instance[u"id"].toString() == model.id || entry[u"key"].toString() == model.id)
                        conclude(ServerKind::LmStudio, instance[u"config"][u"context_length"].toInt(), true);
                }
            }
            const bool isLmStudio = list[u"models"][0][u"loaded_instances"].isArray();
            conclude(isLmStudio ? ServerKind::LmStudio : model.server, 0, !isLmStudio);
        });
    }

    void ask(const QString &path, const std::function<void(const QJsonObject &)> &receiver) const
    {
        whenFinished(connection->get(provider, provider.serverUrl(path)), context,
                     [receiver](const ProviderConnection::Answer &answer) {
                         receiver(answer.value_or(QJsonObject()));
                     });
    }

    /// Resolves the promise. Calls after the first are ignored.
    void conclude(ServerKind server, int window, bool isSettled) const
    {
        ServedModel found = model;
        found.server = server;
        found.window = window > 0 ? std::optional(window) : std::nullopt;
        promise.resolve({found, isSettled});
    }
};

} // namespace

QFuture<ProbedModel> probeWindow(ProviderConnection &connection, const Provider &provider,
                                 const ServedModel &model, bool mayLoad, QObject *context)
{
    const Probe probe{&connection, provider, model, context};
    probe.askOllama(mayLoad);
    return probe.promise.future();
}

} // namespace systole
