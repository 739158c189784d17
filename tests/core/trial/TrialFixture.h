#pragma once

#include "tests/support/Calls.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

namespace systole::testing {

/// Runs commands in Ask mode, in a project that ignores build/ and *.o.
struct TrialFixture : ToolFixture {
    explicit TrialFixture(const QByteArray &permissions = "{}", const QByteArray &hooks = "{}")
        : ToolFixture(hooks)
    {
        scratch.write(QStringLiteral(".gitignore"), "build/\n*.o\n*.gz\n.env\n");
        setRules(permissions);
    }

    /// Starts the commands as one response, and waits for their review.
    ReviewRequest review(const QStringList &commands)
    {
        QList<ToolCall> calls;
        for (const QString &command : commands)
            calls.append(bashCall(command));
        begin(calls);
        return std::get<ReviewRequest>(nextQuestion().subject);
    }

    /// Returns the answer that accepts all of the open review.
    Answer acceptance()
    {
        const ApprovalRequest question = nextQuestion();
        const auto &asked = std::get<ReviewRequest>(question.subject);
        return {.requestId = question.id,
                .approved = true,
                .hunks = selectEveryHunk(asked.changes, true),
                .keeps = QList<bool>(asked.trial->bulkChanges.size(), true)};
    }

    /// Answers the open review, and returns the last call's result.
    ToolResult answer(const Answer &given)
    {
        decide(given);
        return finish().last();
    }

    qsizetype questions() const { return eventsOf<ApprovalRequested>().size(); }
    QString summary() const { return eventsOf<ToolFinished>().last().report.summary; }
};

} // namespace systole::testing
