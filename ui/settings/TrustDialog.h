#pragma once

#include "core/protocol/FolderTrust.h"
#include "ui/widgets/FramedDialog.h"

namespace systole {

/// Lists everything that a project's settings would run or allow, and asks whether to trust the project.
class TrustDialog : public FramedDialog
{
    Q_OBJECT

public:
    TrustDialog(const QString &root, const QList<Grant> &grants, QWidget *parent);

    /// Returns a summary such as "2 hooks and 3 allow rules".
    static QString summaryOf(const QList<Grant> &grants);

signals:
    void answered(bool trusted);

private:
    static QString countOf(Grant::Kind kind, int count);
    static QString headingFor(Grant::Kind kind);
    static QWidget *makeList(const QString &root, const QList<Grant> &grants);
};

} // namespace systole
