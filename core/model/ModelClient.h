#pragma once

#include "core/base/Async.h"
#include "core/conversation/Message.h"
#include "core/conversation/UsageTotals.h"
#include "core/model/WebSearch.h"
#include "core/protocol/ModelError.h"
#include "core/protocol/Streaming.h"
#include "core/settings/ModelCatalogue.h"

#include <expected>

namespace systole {

/// Tells the model how many tokens the whole task may use.
struct TaskBudget {
    int total = 0;
    std::optional<int> remaining; ///< Set only after a compaction has hidden earlier work from the server.
};

/// Says how long Anthropic is asked to keep the prompt in its cache: five minutes or an hour.
enum class CacheLifetime { Short, Long };

struct ModelRequest {
    ModelInfo model;
    PromptPrefix prefix;
    QList<MessagePtr> messages;
    int maxOutputTokens = 0;
    /// If false, the tools are still listed, but the model is told not to call any.
    bool mayCallTools = true;
    std::optional<Effort> effort;
    std::optional<TaskBudget> taskBudget;
    CacheLifetime cacheLifetime = CacheLifetime::Short;
    QuerySource source = QuerySource::Main;
    std::optional<WebSearch> search; ///< If set, web search is the only tool in the request.

    std::optional<Effort> nearestEffort() const
    {
        return effort ? model.nearestEffort(*effort) : std::nullopt;
    }
};

struct Reply {
    Message message;
    StopReason stop = StopReason::EndTurn;
    QString stopDetail; ///< The server's explanation of a refusal. It may be empty.
};

/// An event of a streamed response. A ToolCall arrives as soon as its arguments are complete, and a Usage
/// holds the total so far.
using StreamEvent = std::variant<Delta, ToolCall, Usage, RawEvent>;

/// What a response says about its own price.
struct Charge {
    bool isFast = false; ///< True if the server used fast mode, which costs more.
    std::optional<double> dollars; ///< The amount charged, if the server names it.
};

/// Streams one attempt at a response. It ends with completed() or failed(), which are never emitted from
/// inside ModelClient::stream().
class ModelStream : public QObject
{
    Q_OBJECT

public:
    /// Aborts the request without emitting further signals.
    virtual void abort() = 0;
    virtual Charge charge() const { return {}; }

signals:
    void received(const systole::StreamEvent &event);
    void completed(const systole::Reply &reply);
    void failed(const systole::ModelError &error);
};

/// Controls when ModelClient::describe() queries the server instead of using cached details.
enum class CachePolicy {
    WithoutLoading, ///< Like Cached, but never makes the server load the model.
    Cached,
    Fresh ///< Queries a self-hosted server again, since the user may have restarted it.
};

/// The result of ModelClient::describe(). It is an error only if no request to the model could be made.
using Description = std::expected<ModelInfo, ModelError>;

/// The interface through which Systole sends requests to models.
class ModelClient : public QObject
{
    Q_OBJECT

public:
    /// Returns `model` with the details that its server reports. The future is usually finished already.
    virtual QFuture<Description> describe(const ModelInfo &model, CachePolicy cachePolicy) = 0;
    virtual LaterPtr<ModelStream> stream(const ModelRequest &request) = 0;

    /// Looks up the provider's key again and yields true if the key has changed.
    virtual QFuture<bool> rereadKey(const Provider &provider) = 0;

signals:
    /// Emitted when the server has refused fast mode, so that requests go at normal speed for a while.
    void fastModePaused(const systole::ModelError &refusal);
};

} // namespace systole
