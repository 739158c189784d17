#pragma once

#include "tests/core/session/SessionFixture.h"

namespace systole::testing {

/// A session in draft mode, on a repository whose one commit has the lines 1 to 9 in a.txt.
struct ReviewFixture : SessionFixture {
    explicit ReviewFixture(const QString &setUp = {},
                           const QByteArray &settings = "{'permissions': {'defaultMode': 'draft'}}")
    {
        scratch.shell(
            QStringLiteral(
                "git init -qb main && git config user.name T && git config user.email t@example.com && "
                "seq 9 > a.txt && git add . && git commit -qm 'docs: Count to nine'\n")
            + setUp);
        open(settings);
    }

    /// Has the model run `command`, and opens the draft's review.
    ReviewRequest draft(const QString &command)
    {
        runTurn({{bashCall(command)}});
        return review();
    }

    ReviewRequest review()
    {
        question = ask(request::ReviewDraft()).value();
        return std::get<ReviewRequest>(question.subject);
    }

    /// Returns the answer that accepts `hunks`, or every hunk.
    Answer selection(const HunkSelection &hunks = {}) const
    {
        return {question.id, true,
                hunks.isEmpty() ? selectEveryHunk(std::get<ReviewRequest>(question.subject).changes, true)
                                : hunks};
    }

    ApprovalRequest question;
};

} // namespace systole::testing
