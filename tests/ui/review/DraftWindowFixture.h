#pragma once

#include "tests/support/TestMain.h"
#include "tests/ui/WindowFixture.h"
#include "ui/review/ReviewDialog.h"

#include <QAbstractButton>

namespace systole::testing {

inline const QByteArray originalText = "1\n2\n3\n4\n5\n6\n7\n";

/// A window in draft mode, on a project with the file a.txt.
struct DraftWindowFixture : WindowFixture {
    DraftWindowFixture()
    {
        scratch.write(u"a.txt"_s, originalText);
        click(u"mode-draft"_s);
    }

    /// Runs a turn with one command, and returns the command's output.
    QString work(const QString &command)
    {
        const QString answer = u"Done %1."_s.arg(++turns);
        server.say({{bashCall(command)}});
        focusPrompt();
        converse(u"Step %1"_s.arg(turns), answer);
        return server.requests().last().results().last();
    }

    ReviewDialog *review()
    {
        openDecision();
        return find<ReviewDialog>();
    }

    void approve()
    {
        auto *button = find<QAbstractButton>(u"approve"_s);
        find<FramedDialog>()->arm();
        waitUntil([button] { return button->isEnabled(); });
        click(u"approve"_s);
        waitUntil([this] { return !visible<QDialog>(); });
    }

    bool isIn(const QString &mode) { return find<QAbstractButton>(u"mode-"_s + mode)->isChecked(); }
    QByteArray lastRequest() const { return server.requests().last().bytes; }

    int turns = 0;
};

} // namespace systole::testing
