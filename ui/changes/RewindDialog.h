#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/widgets/FramedDialog.h"
#include "ui/widgets/Widgets.h"

class QCheckBox;
class QListWidget;

namespace systole {

class Highlighter;
class RewindFiles;
class SegmentSwitch;

/// Lets the user pick a rewind point and whether to rewind the files, the conversation or both. Previews the
/// result and asks the session to perform the rewind.
class RewindDialog : public FramedDialog
{
    Q_OBJECT

public:
    /// Selects the point with the id `pointId` or, if there is none, the latest. `points` must not be empty.
    RewindDialog(SessionConnection &session, const QList<RewindPoint> &points, const QString &pointId,
                 const QString &root, Highlighter &highlighter, QWidget *parent);

    /// Closes the dialog, unless a rewind is in progress.
    void reject() override;

private:
    enum Scope { Both, FilesOnly, ConversationOnly };

    QWidget *makePointList();
    const RewindPoint &point() const;
    void loadPlan();
    void refresh();
    void rewind();

    SessionConnection &m_session;
    QList<RewindPoint> m_points; ///< The rewind points, latest first.
    QListWidget *m_list;
    RewindFiles *m_files;
    SegmentSwitch *m_scope;
    Scope m_pickedScope = Both;
    QCheckBox *m_withJobs;
    TextLabel *m_outcome;
    TextLabel *m_problem;
    Button *m_rewind;
    std::stop_source m_loading;
    bool m_isWaiting = false;
    bool m_isRewinding = false;
};

} // namespace systole
