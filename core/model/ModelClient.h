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

/// Tells the model how many tokens the whole task may take.
struct TaskBudget {
    int total = 0;
    std::optional<int> remaining; ///< Only once a compaction has hidden earlier work from the server.
};

enum class CacheLifetime { Short, Long };

struct ModelRequest {
    ModelInfo model;
    PromptPrefix prefix;
    QList<MessagePtr> messages;
    int maxOutputTokens = 0;
    bool mayCallTools = true;
    std::optional<Effort> effort;
    std::optional<TaskBudget> taskBudget;
    CacheLifetime cacheLifetime = CacheLifetime::Short;
    QuerySource source = QuerySource::Main;
    std::optional<WebSearch> search; ///< Then it is the only tool.

    std::optional<Effort> nearestEffort() const
    {
        return effort ? model.nearestEffort(*effort) : std::nullopt;
    }
};

struct Reply {
    Message message;
    StopReason stop = StopReason::EndTurn;
    QString stopDetail;
};

/// A ToolCall comes as soon as its arguments are complete; Usage is the total so far.
using StreamEvent = std::variant<Delta, ToolCall, Usage, RawEvent>;

/// One attempt at a response. It ends with completed() or failed(), never from inside ModelClient::stream().
class ModelStream : public QObject
{
    Q_OBJECT

public:
    /// Hangs up without a further signal.
    virtual void abort() = 0;

signals:
    void received(const systole::StreamEvent &event);
    void completed(const systole::Reply &reply);
    void failed(const systole::ModelError &error);
};

/// How hard to ask a server about a model.
enum class CachePolicy {
    WithoutLoading, ///< Without making it load the model.
    Cached,
    Fresh ///< The user may have restarted their own server since.
};

/// It fails only if no request could be made.
using Description = std::expected<ModelInfo, ModelError>;

class ModelClient
{
public:
    virtual ~ModelClient() = default;

    /// The model with what its server tells of it. Mostly the future has finished already.
    virtual QFuture<Description> describe(const ModelInfo &model, CachePolicy cachePolicy) = 0;
    virtual LaterPtr<ModelStream> stream(const ModelRequest &request) = 0;

    /// Looks the key up again, and tells whether it has changed.
    virtual QFuture<bool> rereadKey(const Provider &provider) = 0;
};

} // namespace systole
