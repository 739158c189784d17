#pragma once

#include "ui/review/DecisionDialog.h"

namespace systole {

class CodeBox;
class Highlighter;

/// Asks whether a command may run, or whether something outside the project may be read.
class CommandDialog : public DecisionDialog
{
    Q_OBJECT

public:
    CommandDialog(const QString &requestId, const CommandRequest &request, const QString &sessionTitle,
                  Highlighter &highlighter, QWidget *parent);
    CommandDialog(const QString &requestId, const ReadRequest &request, const QString &sessionTitle,
                  QWidget *parent);

private:
    static CodeBox *addCode(QBoxLayout *body, const QString &text, const QString &name);
    static RunLabel *sandboxFact(const CommandRequest &request);
    void offerRules(const Frame &frame, const QStringList &rules);
};

} // namespace systole
