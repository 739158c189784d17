#include "core/model/ChatCalls.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/model/OpenAiWire.h"

#include <QUuid>

using namespace Qt::StringLiterals;

namespace systole {

bool ChatCalls::Call::isWhole() const
{
    return QStringView(arguments).trimmed().endsWith(u'}') && !parseCall({}, {}, arguments).malformed;
}

bool ChatCalls::add(const QJsonObject &fragment)
{
    const QJsonValue given = fragment[u"function"][u"arguments"];
    const QString arguments =
        given.isObject() ? QString::fromUtf8(toJson(given.toObject())) : given.toString();
    Call *call = continuedBy(fragment, arguments);
    const QString name = fragment[u"function"][u"name"].toString();
    if (!call) {
        // Gemini's signature can arrive before the call that it belongs to.
        Call started = !m_calls.isEmpty() && m_calls.last().name.isEmpty()
                && m_calls.last().arguments.isEmpty() && !m_calls.last().otherFields.isEmpty()
            ? m_calls.takeLast()
            : Call();
        started.id = fragment[u"id"].toString();
        started.index = fragment[u"index"];
        started.mayBeAnEcho = started.id.isEmpty() && !m_calls.isEmpty() && m_calls.last().name == name
            && m_calls.last().index == started.index;
        if (started.id.isEmpty() || std::ranges::count(m_calls, started.id, &Call::id) > 0)
            started.id = u"call_"_s + QUuid::createUuid().toString(QUuid::Id128).first(24);
        call = &m_calls.emplace_back(started);
    }
    if (call->handedOut && !isBlank(arguments))
        return false;

    if (call->name.isEmpty())
        call->name = name;
    call->arguments += arguments;
    static const QStringList known{u"id"_s, u"index"_s, u"type"_s, u"function"_s};
    for (auto field = fragment.begin(); field != fragment.end(); ++field) {
        if (!known.contains(field.key()) && !field.value().isNull())
            call->otherFields.insert(field.key(), field.value());
    }
    return true;
}

/// Returns the call that the fragment continues, or null if the fragment starts a new call.
ChatCalls::Call *ChatCalls::continuedBy(const QJsonObject &fragment, const QString &arguments)
{
    const QString id = fragment[u"id"].toString();
    const QJsonValue index = fragment[u"index"];
    const bool isNamed = !fragment[u"function"][u"name"].toString().isEmpty();
    const auto latest = [this](const auto &matches) {
        const auto found = std::ranges::find_if(m_calls.rbegin(), m_calls.rend(), matches);
        return found == m_calls.rend() ? nullptr : &*found;
    };
    const auto hasIndex = [&index](const Call &call) { return !index.isDouble() || call.index == index; };

    Call *match = latest([&](const Call &call) { return hasIndex(call) && (id.isEmpty() || call.id == id); });
    if (!match && !isNamed && index.isDouble())
        match = latest(hasIndex);
    if (!match && !isNamed && id.isEmpty() && !m_calls.isEmpty())
        match = &m_calls.last();
    const bool startsAnother = match && isNamed && !match->name.isEmpty()
        && (id.isEmpty() || !isBlank(arguments)) && match->isWhole();
    return startsAnother ? nullptr : match;
}

QList<ToolCall> ChatCalls::takeReady(bool streamIsOver)
{
    if (streamIsOver)
        m_calls.removeIf([](const Call &call) { return call.mayBeAnEcho && isBlank(call.arguments); });
    QList<ToolCall> ready;
    for (Call &call : m_calls) {
        if (call.handedOut)
            continue;
        if (!streamIsOver && (&call == &m_calls.last() || call.name.isEmpty() || !call.isWhole()))
            break;
        call.handedOut = parseCall(call.id, call.name, call.arguments);
        ready.append(*call.handedOut);
    }
    return ready;
}

QList<Block> ChatCalls::blocks() const
{
    QList<Block> blocks;
    for (const Call &call : m_calls) {
        if (!call.handedOut)
            break;
        // Some servers parse the arguments in the history and would reject every later request if those were
        // malformed.
        const bool isBroken = call.handedOut->malformed || isBlank(call.arguments);
        QJsonObject json = call.otherFields;
        json.insert(u"id", call.id);
        json.insert(u"type", u"function"_s);
        json.insert(
            u"function",
            QJsonObject{{u"name"_s, call.name}, {u"arguments"_s, isBroken ? u"{}"_s : call.arguments}});
        blocks.append({*call.handedOut, NativeForm{chatApi, toJson(json)}});
    }
    return blocks;
}

} // namespace systole
