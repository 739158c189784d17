#include "core/tools/AskUserQuestionTool.h"

#include "core/base/Async.h"
#include "core/base/Text.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QuestionRequest questionsIn(const QJsonObject &input)
{
    QuestionRequest request;
    for (const QJsonValue json : input[u"questions"].toArray()) {
        QuestionRequest::Question question{.header = json[u"header"].toString(),
                                           .text = json[u"question"].toString(),
                                           .isMultiSelect = json[u"multiSelect"].toBool()};
        for (const QJsonValue option : json[u"options"].toArray())
            question.options.append({option[u"label"].toString(), option[u"description"].toString(),
                                     option[u"preview"].toString()});
        request.questions.append(question);
    }
    return request;
}

/// Returns the answers as a user note, because a summary never replaces the user's notes.
ToolOutput answerOutput(const QuestionRequest &request, const Decision &decision)
{
    QStringList lines;
    for (qsizetype index = 0; index < request.questions.size() && decision.approved; ++index) {
        if (const QString answer = decision.answers.value(index); !answer.isEmpty())
            lines.append(u"%1 Answer: %2"_s.arg(request.questions[index].text, answer));
    }
    const bool answered = !lines.isEmpty();
    if (!decision.note.isEmpty())
        lines.append(decision.note);
    if (!answered)
        return {
            {ToolOutcome::Rejected, AskUserQuestionTool::tr("not answered"), {}, lines.join(u'\n')},
            u"The user chose none of the options. Follow their note if there is one; else use your own judgement."_s};
    return {{.summary = abridged(decision.answers.filter(QRegularExpression(u"."_s)).join(u"; "), 60),
             .userNote = lines.join(u'\n')},
            u"The user has answered."_s};
}

QFuture<ToolOutput> ask(const QuestionRequest &request, const SideEffectContext &context)
{
    if (!context.policy.mayAsk())
        return readyFuture(ToolOutput{
            {ToolOutcome::Denied},
            u"Nobody can be asked in this session. Make the likeliest choice, and name it in your answer."_s});
    return mapFuture(
        context.ask(request), context.owner, [request, stop = context.stop](const Decision &decision) {
            return stop.stop_requested()
                ? ToolOutput{{ToolOutcome::Cancelled}, u"The turn was stopped before the user answered."_s}
                : answerOutput(request, decision);
        });
}

} // namespace

AskUserQuestionTool::AskUserQuestionTool()
    : BuiltInTool(u"AskUserQuestion"_s, ToolKind::Question)
{
}

Result<Invocation> AskUserQuestionTool::prepare(const QJsonObject &input) const
{
    const QuestionRequest request = questionsIn(input);
    return Invocation{.subject = request.questions.first().text,
                      .work = SideEffectWork{
                          [request](const SideEffectContext &context) { return ask(request, context); }}};
}

} // namespace systole
