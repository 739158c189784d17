#pragma once

#include "ui/review/DecisionDialog.h"
#include "ui/widgets/Widgets.h"

class QBoxLayout;

namespace systole {

class CodeBox;
class Highlighter;

/// Asks the user whether a command, a read outside the project or another tool call may run.
class CommandDialog : public DecisionDialog
{
    Q_OBJECT

public:
    CommandDialog(const QString &requestId, const CommandRequest &request, const QString &sessionTitle,
                  Highlighter &highlighter, QWidget *parent);
    CommandDialog(const QString &requestId, const ReadRequest &request, const QString &sessionTitle,
                  QWidget *parent);
    CommandDialog(const QString &requestId, const CallRequest &request, const QString &sessionTitle,
                  QWidget *parent);

private:
    static std::pair<QString, QString> wordingFor(const CallRequest &request);
    static SpanLabel *draftFact();
    static CodeBox *addCode(QBoxLayout *body, const QString &text, const QString &name);
    static SpanLabel *sandboxFact(const CommandRequest &request);
    static void addGrants(QBoxLayout *body, const CommandRequest &request);
    void offerRules(const Frame &frame, const QStringList &rules);
};

} // namespace systole
