#pragma once

#include "core/changes/ChangeSet.h"
#include "core/protocol/Teammate.h"
#include "ui/chat/ChatModel.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Widgets.h"

class QListWidget;

namespace systole {

class ChatView;
class Highlighter;

/// Shows one attempt in the comparison: its figures, its answer, and its files, which the user can check.
class AttemptColumn : public Surface
{
    Q_OBJECT

public:
    AttemptColumn(const QString &root, Highlighter &highlighter, QWidget *parent = nullptr);

    const TeammateStatus &status() const { return m_status; }
    /// `mayPick` is true once all attempts have ended.
    void present(const TeammateStatus &status, bool mayPick);
    void showChanges(const Result<ChangeSet> &changes);
    bool hasChanges() const { return !m_changes.isEmpty(); }
    void selectFirstFile();

    QStringList paths() const;
    QStringList checkedPaths() const;
    void uncheck(const QString &path);

signals:
    void fileSelected(const systole::FileChange &change);
    /// `path` is the file that has become checked. It is empty if one has been unchecked.
    void checksChanged(const QString &path);
    void picked();
    void chatRequested();
    void stopRequested();

private:
    void setUpFileList();
    void showFigures();
    void showAnswer();

    QString m_root;
    TeammateStatus m_status;
    ChangeSet m_changes;
    bool m_changesAreKnown = false;
    bool m_mayPick = false;
    QString m_changesProblem;
    QString m_shownAnswer;
    ChatModel m_answer;
    SpanLabel *m_heading;
    SpanLabel *m_figures;
    SpanLabel *m_check;
    ChatView *m_answerView;
    QListWidget *m_files;
    Button *m_stop;
    Button *m_pick;
};

} // namespace systole
