import java.io.File;
import java.nio.charset.StandardCharsets;
import org.apache.zookeeper.AddWatchMode;
import org.apache.zookeeper.data.Stat;
import org.apache.zookeeper.server.DataNode;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.persistence.FileTxnLog;

/**
 * Replays the transaction log in the given folder, and prints each change of a znode: time, path and, unless it was
 * deleted, version, whether it is ephemeral, and data. A live watcher would miss writes that follow each other closely.
 */
public class ZnodeHistory {
  public static void main(String[] args) throws Exception {
    DataTree tree = new DataTree();
    try (var log = new FileTxnLog(new File(args[0])).read(1)) {
      tree.addWatch("/", event -> {
        StringBuilder line = new StringBuilder(log.getHeader().getTime() + "\t" + event.getPath());
        DataNode znode = tree.getNode(event.getPath());
        if (znode != null) {
          Stat stat = new Stat();
          znode.copyStat(stat);
          String data = znode.getData() == null ? "" : new String(znode.getData(), StandardCharsets.UTF_8);
          line.append('\t').append(stat.getVersion()).append('\t').append(stat.getEphemeralOwner() != 0);
          line.append('\t').append(data);
        }
        System.out.println(line);
      }, AddWatchMode.PERSISTENT_RECURSIVE.getMode());
      do {
        tree.processTxn(log.getHeader(), log.getTxn());
      } while (log.next());
    }
  }
}
